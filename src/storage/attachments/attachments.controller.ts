import { Controller, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { type Caller, CurrentCaller } from '../../auth/index.js';
import { Documented, type Schema, whileConnected } from '../../platform/index.js';
import { SignedUrls } from '../blobs/signed-urls.js';
import { readForm } from '../uploads/multipart.js';
import { AttachmentsService } from './attachments.service.js';

@Controller('v1/agent/attachments')
export class AttachmentsController {
  constructor(
    private readonly attachments: AttachmentsService,
    private readonly urls: SignedUrls,
  ) {}

  @Post()
  @Documented({ summary: 'Upload an image, a recording or a document', form: { file: 'file' }, reply: 'Attachment' })
  async upload(
    @CurrentCaller() caller: Caller,
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Schema.Attachment> {
    const { file, received } = readForm(request, 'file');
    const {
      id,
      name = null,
      mimeType,
      size,
    } = await this.attachments.accept(caller, file, received, whileConnected(response));
    return { id, name, mimeType, size, url: this.urls.sign(id) };
  }
}
