import { Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { SignedUrls } from '../blobs/signed-urls.js';
import type { Attachment } from './attachments.service.js';

@Resolver('Attachment')
export class AttachmentResolver {
  constructor(private readonly urls: SignedUrls) {}

  @ResolveField()
  url(@Parent() attachment: Attachment): string {
    return this.urls.sign(attachment.id);
  }
}
