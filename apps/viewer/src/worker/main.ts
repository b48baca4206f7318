// The worker holds the library, so that no bake holds up the page.
import { init } from 'byway';
import wasm from 'packed:byway/byway.wasm';

import { unpack } from '../base64.ts';
import { messageOf, type Reply, type Request } from '../protocol.ts';
import { Workshop } from './workshop.ts';

const ready = unpack(wasm)
  .then(init)
  .then(() => new Workshop());

async function answer({ id, service, values }: Request): Promise<Reply> {
  try {
    const workshop = await ready;
    return { id, value: (workshop[service] as (...given: unknown[]) => unknown)(...values) };
  } catch (error) {
    return { id, error: messageOf(error) };
  }
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  void answer(data).then((reply) => postMessage(reply));
});
