import { Parent, Query, ResolveField, Resolver } from '@nestjs/graphql';
import { type Schema, Settings } from '../../platform/index.js';
import { SignedUrls } from '../blobs/signed-urls.js';
import type { Attachment } from './attachments.service.js';

@Resolver('Attachment')
export class AttachmentResolver {
  constructor(
    private readonly urls: SignedUrls,
    private readonly settings: Settings,
  ) {}

  @Query()
  attachmentLimits(): Schema.AttachmentLimits {
    return this.settings.limits;
  }

  @ResolveField()
  url(@Parent() attachment: Attachment): string {
    return this.urls.sign(attachment.id);
  }
}
