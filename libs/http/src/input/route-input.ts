import { applyDecorators, type CanActivate, type Type, UseGuards } from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import { ApiBody, ApiQuery } from '@nestjs/swagger';
import { FormatQuery } from '../output/text.js';
import { fieldsOf } from './fields.js';
import { readQuery } from './input.pipe.js';

/** A route's own guard runs after the global one, so authentication still comes before shape. */
const FORMAT_ONLY: CanActivate = {
  canActivate(context) {
    const { query } = context.switchToHttp().getRequest<{ query: object }>();
    if (Object.keys(query).length > 0) readQuery(FormatQuery, query);
    return true;
  },
};

/**
 * Documents a handler's DTOs. A body with no required field may be left out.
 * A handler that takes no query still takes `format`, and refuses any other parameter.
 */
export const RouteInput: MethodDecorator = (controller, name, descriptor) => {
  const types = Reflect.getMetadata('design:paramtypes', controller, name) as Type<object>[];
  const places = (Reflect.getMetadata(ROUTE_ARGS_METADATA, controller.constructor, name) ?? {}) as object;
  const [Body, Query] = [RouteParamtypes.BODY, RouteParamtypes.QUERY].map((place) =>
    types.find((_, index) => `${place}:${index}` in places),
  );

  fieldsOf(Query ?? FormatQuery);
  const required = Body && [...fieldsOf(Body).values()].some(({ isRequired }) => isRequired);
  applyDecorators(
    ...(Body ? [ApiBody({ type: Body, required })] : []),
    ...(Query ? [] : [UseGuards(FORMAT_ONLY), ApiQuery({ type: FormatQuery })]),
  )(controller, name, descriptor);
};
