import { Module } from '@nestjs/common';
import { WebController } from './web.controller.js';

/** The console and the playground. Their sources are in web/, and the build bundles them into `public` here. */
@Module({ controllers: [WebController] })
export class WebModule {}
