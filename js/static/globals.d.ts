/** What `npm run site` tells the service worker. */
declare const FILES: string[];
declare const VERSION: string;
