/** For 95%. */
const Z = 1.959964;

export interface Count {
  passed: number;
  total: number;
}

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** Wilson's score interval, which stays honest at 0%, at 100% and for few trials. */
export function rateOf({ passed, total }: Count): Estimate {
  const value = passed / total;
  const middle = (passed + Z ** 2 / 2) / (total + Z ** 2);
  const half = (Z * Math.sqrt(total * value * (1 - value) + Z ** 2 / 4)) / (total + Z ** 2);
  return { value, low: Math.max(middle - half, 0), high: Math.min(middle + half, 1) };
}

/** Newcombe's interval for `after` less `before`, from their two Wilson intervals. */
export function changeOf(before: Count, after: Count): Estimate {
  const [a, b] = [rateOf(after), rateOf(before)];
  const value = a.value - b.value;
  return {
    value,
    low: value - Math.hypot(a.value - a.low, b.high - b.value),
    high: value + Math.hypot(a.high - a.value, b.value - b.low),
  };
}

export function verdictOf({ low, high }: Estimate): 'Better' | 'Worse' | 'No clear change' {
  return low > 0 ? 'Better' : high < 0 ? 'Worse' : 'No clear change';
}
