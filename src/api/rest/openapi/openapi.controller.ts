import { Controller, Get } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { Public } from '../../../auth/index.js';
import { Settings } from '../../../platform/index.js';
import { documentedRoutes } from './documented-routes.js';
import { openApiDocument } from './openapi-document.js';

@Controller('v1')
export class OpenApiController {
  private document: object | undefined;

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly host: GraphQLSchemaHost,
    private readonly settings: Settings,
  ) {}

  @Public()
  @Get('openapi.json')
  read(): object {
    return (this.document ??= openApiDocument(
      documentedRoutes(this.discovery),
      this.host.schema,
      this.settings.publicUrl,
    ));
  }
}
