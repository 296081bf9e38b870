import { Controller, Get, Redirect } from '@nestjs/common';
import { ApiExcludeController } from '@nestjs/swagger';
import { Access } from '#http';

@ApiExcludeController()
@Controller()
export class HomeController {
  @Get()
  @Access('public')
  @Redirect()
  home(): { url: string } {
    return { url: 'docs' };
  }
}
