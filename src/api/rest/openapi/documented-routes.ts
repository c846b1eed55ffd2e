import { RequestMethod } from '@nestjs/common';
import { HTTP_CODE_METADATA, METHOD_METADATA, PATH_METADATA } from '@nestjs/common/constants.js';
import { type DiscoveryService, MetadataScanner, Reflector } from '@nestjs/core';
import { posix } from 'node:path';
import { Documented, type RouteDoc } from '../../../platform/index.js';

export interface Route extends RouteDoc {
  /** The handler's. */
  name: string;
  method: string;
  /** With its parameters as `{id}`. */
  path: string;
  status: number;
}

export function documentedRoutes(discovery: DiscoveryService): Route[] {
  const reflector = new Reflector();
  return discovery.getControllers().flatMap(({ metatype }) => {
    if (!metatype) return [];
    const handlers = metatype.prototype as Record<string, () => unknown>;
    return new MetadataScanner().getAllMethodNames(handlers).flatMap((name) => {
      const handler = handlers[name]!;
      const doc = reflector.get(Documented, handler) as RouteDoc | undefined;
      if (!doc) return [];

      const method = reflector.get<RequestMethod>(METHOD_METADATA, handler);
      const parts = [metatype, handler].map((target) => reflector.get<string>(PATH_METADATA, target));
      const path = posix.resolve(posix.join('/', ...parts)).replace(/:(\w+)/g, '{$1}');
      const status =
        reflector.get<number | undefined>(HTTP_CODE_METADATA, handler) ?? (method === RequestMethod.POST ? 201 : 200);
      return [{ ...doc, name, method: RequestMethod[method].toLowerCase(), path, status }];
    });
  });
}
