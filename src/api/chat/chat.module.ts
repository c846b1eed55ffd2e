import { Module } from '@nestjs/common';
import { ThreadsModule } from '../threads/threads.module.js';
import { ChatCommands } from './chat-commands.js';
import { ChatReader } from './chat-reader.js';
import { ChatController } from './chat.controller.js';

@Module({ imports: [ThreadsModule], controllers: [ChatController], providers: [ChatCommands, ChatReader] })
export class ChatModule {}
