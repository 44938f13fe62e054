// Has the service worker keep the whole page for use offline, once the game is under way.

/** Milliseconds after which the rest is fetched, even if the player hasn't begun. */
const PATIENCE = 3000;

const workers = navigator.serviceWorker;
const isReturning = Boolean(workers?.controller);
let isTouched = false;

// A page that can't be kept, as in a private window, still plays.
const keep = () => workers?.register("service-worker.js").catch(() => {});

for (const event of ["click", "keyup"]) {
  addEventListener(event, () => ((isTouched = true), keep()), { once: true });
}
setTimeout(keep, isReturning ? 0 : PATIENCE);

// A new version shows at once, unless the player is busy. Then it waits for the next visit.
workers?.addEventListener("controllerchange", () => isReturning && !isTouched && location.reload());
