// What build.js puts into the page.

/** The file at the path that follows, packed with gzip, in base64. */
declare module 'packed:*' {
  const text: string;
  export default text;
}

declare module 'built:worker' {
  const source: string;
  export default source;
}

declare module 'built:examples' {
  const examples: { id: string; title: string; level: import('./files.ts').PackedLevel }[];
  export default examples;
}
