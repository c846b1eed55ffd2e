// Not the main entry, which Apollo requires: on Node 24, Jest cannot load a file that one graph both imports and requires.
export { LRUCache } from 'lru-cache/raw';
