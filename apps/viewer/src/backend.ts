// Calls to the worker.
import source from 'built:worker';

import type { Reply, Request, Services } from './protocol.ts';

const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
const waiting = new Map<number, (reply: Reply) => void>();
let nextId = 0;

worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
  waiting.get(data.id)?.(data);
  waiting.delete(data.id);
});

/** Requests are answered in the order in which they were made. */
export function ask<Service extends keyof Services>(
  service: Service,
  ...values: Parameters<Services[Service]>
): Promise<ReturnType<Services[Service]>> {
  return new Promise((resolve, reject) => {
    const request: Request = { id: nextId++, service, values };
    waiting.set(request.id, (reply) => {
      if ('error' in reply) reject(new Error(reply.error));
      else resolve(reply.value as ReturnType<Services[Service]>);
    });
    worker.postMessage(request);
  });
}

/** Runs `work` now, or if it is still running, once more when it ends. So a drag never builds up a queue. */
export function latestOnly(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let requests = 0;
  const run = async (): Promise<void> => {
    try {
      for (let served = -1; served !== requests;) {
        served = requests;
        await work();
      }
    } finally {
      running = undefined;
    }
  };
  return () => {
    ++requests;
    return (running ??= run());
  };
}
