import { type DynamicModule, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { Gate, Settings } from '../platform/index.js';
import { AuthGuard } from './auth.guard.js';
import { Authenticator } from './authenticator.js';
import { type Identify, identifyBySubject, inTime } from './identify.js';
import { LocalGate } from './local-gate.js';
import { RateLimiter } from './rate-limiter.js';
import { TokenGate } from './token-gate.js';
import { TokenVerifier } from './token-verifier.js';
import { ViewerResolver } from './viewer.resolver.js';

@Module({})
export class AuthModule {
  static register({ identify }: { identify?: Identify | undefined } = {}): DynamicModule {
    return {
      module: AuthModule,
      global: true,
      providers: [
        {
          provide: Authenticator,
          inject: [Settings],
          useFactory: (settings: Settings) =>
            settings.auth.mode === 'local'
              ? new LocalGate(settings)
              : new TokenGate(
                  new TokenVerifier(settings.auth),
                  identify ? inTime(identify, settings.limits) : identifyBySubject,
                ),
        },
        { provide: Gate, useExisting: Authenticator },
        { provide: APP_GUARD, useClass: AuthGuard },
        RateLimiter,
        ViewerResolver,
      ],
      exports: [Gate, RateLimiter],
    };
  }
}
