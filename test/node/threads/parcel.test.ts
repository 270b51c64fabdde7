import { expect, test } from 'vitest';
import { Receiver, Sender } from '../../../dist/src/node/threads/parcel.js';

test('each bundle is sent once, and every job finds its own', () => {
  const [sender, receiver] = [new Sender(), new Receiver()];
  const sent = [{ a: 'A' }, { a: 'A', b: 'B' }, {}, { a: 'A' }].map((bundles) => {
    const parcel = sender.pack(bundles);
    expect(receiver.unpack(structuredClone(parcel))).toMatchObject(bundles);
    return Object.keys(parcel.bundles);
  });
  expect(sent).toEqual([['a'], ['b'], [], []]);
});

test('bundles that are no longer used are dropped past a limit, and those in use never count towards it', () => {
  const [sender, receiver] = [new Sender(3), new Receiver()];
  const keptAfter = (bundles) => Object.keys(receiver.unpack(sender.pack(bundles)));
  expect(keptAfter({ large: '123456', a: '12' })).toEqual(['large', 'a']);
  expect(keptAfter({ large: '123456', b: '12' })).toEqual(['large', 'a', 'b']);
  expect(keptAfter({ large: '123456', c: '12' })).toEqual(['large', 'c']);
  expect(sender.pack({ large: '123456', c: '12' }).bundles).toEqual({});
});
