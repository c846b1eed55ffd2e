// Gives a new Garage node its layout, Tercet's bucket and Tercet's key. It can be run again, also after it was cut short.
const { GARAGE_ADMIN_URL, GARAGE_ADMIN_TOKEN, S3_BUCKET, AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY } = process.env;

/**
 * @template T
 * @param {string} operation
 * @param {object} [body]
 * @returns {Promise<T>}
 */
async function garage(operation, body) {
  const response = await fetch(`${GARAGE_ADMIN_URL}/v2/${operation}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${GARAGE_ADMIN_TOKEN}` },
    ...(body && { body: JSON.stringify(body) }),
  });
  if (!response.ok) throw new Error(`Garage refused ${operation}: ${await response.text()}`);
  return /** @type {Promise<T>} */ (response.json());
}

/** @type {{ layoutVersion: number, nodes: { id: string }[] }} */
const { layoutVersion, nodes } = await garage('GetClusterStatus');
if (layoutVersion === 0) {
  // With one node the capacity is only a weight, not a quota.
  await garage('UpdateClusterLayout', {
    roles: nodes.map(({ id }) => ({ id, zone: 'local', capacity: 1e9, tags: [] })),
  });
  await garage('ApplyClusterLayout', { version: 1 });
}

/** @type {{ id: string }[]} */
const keys = await garage('ListKeys');
if (!keys.some(({ id }) => id === AWS_ACCESS_KEY_ID)) {
  await garage('ImportKey', { name: 'tercet', accessKeyId: AWS_ACCESS_KEY_ID, secretAccessKey: AWS_SECRET_ACCESS_KEY });
}

/** @type {{ id: string, globalAliases: (string | undefined)[] }[]} */
const buckets = await garage('ListBuckets');
/** @type {{ id: string }} */
const bucket =
  buckets.find(({ globalAliases }) => globalAliases.includes(S3_BUCKET)) ??
  (await garage('CreateBucket', { globalAlias: S3_BUCKET }));

const permissions = { read: true, write: true };
await garage('AllowBucketKey', { bucketId: bucket.id, accessKeyId: AWS_ACCESS_KEY_ID, permissions });
console.log(`The bucket "${S3_BUCKET}" is ready.`);
