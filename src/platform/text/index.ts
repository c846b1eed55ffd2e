// Loads no framework, like config/ and private-postgres/.
export { messageOf } from '../errors/message-of.js';
export { decodeText } from './decode-text.js';
export { didYouMean } from './did-you-mean.js';
export { beginningOf, storableText } from './storable.js';
