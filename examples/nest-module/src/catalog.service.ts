import { Injectable } from '@nestjs/common';

@Injectable()
export class CatalogService {
  private readonly prices = new Map([
    ['coffee', 350],
    ['tea', 280],
  ]);

  priceOf(product: string): number | undefined {
    return this.prices.get(product);
  }
}
