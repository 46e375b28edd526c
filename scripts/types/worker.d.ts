// TypeScript's library describes any worker. These are a service worker's own globals.

declare const clients: ServiceWorkerGlobalScope["clients"];
declare const skipWaiting: ServiceWorkerGlobalScope["skipWaiting"];

declare function addEventListener<Type extends keyof ServiceWorkerGlobalScopeEventMap>(
  type: Type,
  listener: (event: ServiceWorkerGlobalScopeEventMap[Type]) => void,
): void;
