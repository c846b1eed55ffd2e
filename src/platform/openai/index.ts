// An entry of its own, because the SDK is slow to load.
export { EndpointClient } from './endpoint-client.js';
