// The image's health check. The image has no curl.
const response = await fetch(`http://127.0.0.1:${process.env.PORT ?? 4000}/readyz`);
console.log(await response.text());
process.exitCode = response.ok ? 0 : 1;
