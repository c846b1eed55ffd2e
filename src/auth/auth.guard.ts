import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ACCESS, type Access, TercetError } from '../platform/index.js';
import { Authenticator } from './authenticator.js';
import { requestOf } from './current-caller.decorator.js';

/** Guards every route and operation, those of the team's own modules too. */
@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly reflector: Reflector,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const targets = [context.getHandler(), context.getClass()];
    const access = this.reflector.getAllAndOverride<Access | undefined>(ACCESS, targets);
    if (access === 'public') return true;

    const request = requestOf(context);
    request.caller ??= (await this.authenticator.authenticate(request)).caller;
    if (access === 'admin' && !request.caller.admin) throw new TercetError('FORBIDDEN', 'Only an admin may do this.');
    return true;
  }
}
