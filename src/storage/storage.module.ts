import { Module } from '@nestjs/common';
import { Settings } from '../platform/index.js';
import { AttachedDocuments } from './attachments/attached-documents.js';
import { AttachmentResolver } from './attachments/attachment.resolver.js';
import { AttachmentsController } from './attachments/attachments.controller.js';
import { AttachmentsService } from './attachments/attachments.service.js';
import { BlobSweeper } from './blobs/blob-sweeper.js';
import { BlobRepository } from './blobs/blob.repository.js';
import { BlobsService } from './blobs/blobs.service.js';
import { FilesController } from './blobs/files.controller.js';
import { SignedUrls } from './blobs/signed-urls.js';
import { BlobStore } from './stores/blob-store.js';
import { openStore } from './stores/open-store.js';

@Module({
  controllers: [AttachmentsController, FilesController],
  providers: [
    { provide: BlobStore, inject: [Settings], useFactory: openStore },
    BlobRepository,
    BlobsService,
    BlobSweeper,
    SignedUrls,
    AttachmentsService,
    AttachedDocuments,
    AttachmentResolver,
  ],
  exports: [AttachmentsService, AttachedDocuments, BlobsService, BlobSweeper, SignedUrls],
})
export class StorageModule {}
