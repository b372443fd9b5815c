/** Makes sense of whatever was dropped together. */
import type { LoadOptions } from 'troupe';

const MODEL = /\.(troupe|glb|gltf|vrm|fbx|ase|bvh)$/i;
const PICTURE = /\.(png|jpe?g|webp|bmp|tga)$/i;
/** The kinds that may name other files come before the kinds that they name. */
const BY_RANK = [
  /\.troupe\.json$/i,
  /\.(troupe|glb|gltf|vrm|fbx|ase)$/i,
  MODEL,
  /\.(aseprite|json|atlas|xml|gif)$/i,
  PICTURE,
  /^/,
];

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (some.length === 0) return files;
    for (const child of some) files.push(...(await filesIn(child)));
  }
}

/** With all that is in any folders. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(filesIn))).flat() : [...files];
}

/** Of several models, the largest is the character and the others bring clips. Several pictures are one's frames. */
export function chooseMain(files: File[]): [File, LoadOptions] | undefined {
  const byName = [...files].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const alike = (kind: RegExp | undefined) => byName.filter(({ name }) => kind?.test(name));
  const best = BY_RANK.find((kind) => alike(kind).length > 0);
  const candidates = alike(best);
  const main = (best === PICTURE ? candidates : candidates.sort((a, b) => b.size - a.size))[0];
  if (!main) return undefined;
  const kind = [MODEL, PICTURE].find((each) => each.test(main.name));
  const sources = alike(kind).flatMap((file) => (file === main ? [] : [file.name]));
  return [main, sources.length > 0 ? { files, project: { sources } } : { files }];
}
