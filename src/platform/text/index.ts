// Loads no framework, like config/ and private-postgres/.
export { messageOf } from '../errors/message-of.js';
export { didYouMean } from './did-you-mean.js';
export { beginningOf, shortened, storableText } from './storable.js';
