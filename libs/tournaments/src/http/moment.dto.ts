import { ApiProperty } from '@nestjs/swagger';
import { applyDecorators } from '@nestjs/common';
import { IsInt, IsOptional, Min } from 'class-validator';
import { IsTime } from '#http';

export function IsAsOf(): PropertyDecorator {
  return applyDecorators(IsOptional(), IsTime('As the tournament stood just before this time.'));
}

export function IsPosition(): PropertyDecorator {
  const description = 'As the tournament stood after this event of the log.';
  return applyDecorators(ApiProperty({ description }), IsOptional(), IsInt(), Min(0));
}
