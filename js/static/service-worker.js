// Keeps one version of the page, whole, and answers from that. `npm run site` puts the names of
// the files and a hash of their contents above this, so that a new version is a new worker.

/* global FILES, VERSION */

const worker = /** @type {any} */ (self);
const FAMILY = `tilewright ${worker.registration.scope} `;

async function install() {
  const requests = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(FAMILY + VERSION)).addAll(requests);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter(
    (it) => it.startsWith(FAMILY) && it !== FAMILY + VERSION,
  );
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(url, { cacheName: FAMILY + VERSION })) ?? fetch(request);
}

/** @type {(name: string, listener: (event: any) => void) => void} */
const on = (name, listener) => worker.addEventListener(name, listener);

on("install", (event) => event.waitUntil(install()));
on("activate", (event) => event.waitUntil(activate()));
on("fetch", (event) => event.respondWith(answer(event.request)));
