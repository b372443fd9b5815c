/** The page that bakes a visitor's file in the browser, plays it, and offers the result. */
import { bake, loadAsset, type Asset, type LoadOptions } from 'troupe';
import { element, everyFrame, hideProgress, showError, showProgress } from '../shell.js';
import { chooseMain, droppedFiles } from './files.js';
import { hidePlayer, playModel, playSprite, type Player } from './players.js';

const chooser = element('files', HTMLInputElement);
const download = element('download', HTMLButtonElement);
const speed = element('speed', HTMLInputElement);
const link = document.createElement('a');

let shown: { asset: Asset; player: Player | undefined } | undefined;
let opening = new AbortController();

function describe(name: string, asset: Asset, size: number): void {
  const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? '' : 's'}`;
  const parts = asset.frames.length > 0 ? count(asset.frames.length, 'frame') : count(asset.joints.length, 'joint');
  const summary = `${name}: ${parts}, ${count(asset.clips.length, 'clip')}, ${Math.ceil(size / 1000)} kB baked`;
  element('summary', HTMLElement).textContent = summary;
  const items = asset.warnings.map((textContent) => Object.assign(document.createElement('li'), { textContent }));
  element('warnings', HTMLElement).replaceChildren(...items);
}

/** A file that fails leaves the one before it playing. A later file stops this one. */
async function open(name: string, getBytes: (options: LoadOptions) => Promise<BlobPart>): Promise<void> {
  opening.abort();
  const { signal } = (opening = new AbortController());
  try {
    showProgress('reading', 0);
    const onProgress = (stage: string, done: number) => signal.aborted || showProgress(stage, done);
    const baked = new File(
      [await getBytes({ signal, onProgress })],
      `${name.replace(/(\.troupe)?\.[^.]*$/, '')}.troupe`,
    );
    const asset = await loadAsset(baked);
    if (signal.aborted) return asset.dispose();

    // It can be saved even where it cannot be drawn.
    shown?.asset.dispose();
    shown = { asset, player: undefined };
    hidePlayer();
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(baked), download: baked.name });
    download.disabled = false;
    describe(name, asset, baked.size);
    shown.player = asset.frames.length > 0 ? playSprite(asset) : playModel(asset);
    hideProgress();
  } catch (error) {
    if (!signal.aborted) showError(error);
  }
}

async function openFiles(files: File[]): Promise<void> {
  const [main, sideFiles] = chooseMain(files) ?? [];
  if (main) await open(main.name, (options) => bake(main, { ...sideFiles, ...options }));
}

element('open', HTMLButtonElement).onclick = () => chooser.click();
download.onclick = () => link.click();
chooser.onchange = () => {
  void openFiles([...(chooser.files ?? [])]);
  chooser.value = ''; // so that the same file can be chosen again
};
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  if (event.dataTransfer) void droppedFiles(event.dataTransfer).then(openFiles);
});
addEventListener('input', (event) => shown?.player?.onChange(event.target));
everyFrame((seconds) => shown?.player?.draw(seconds * speed.valueAsNumber));

void open('mannequin.troupe', async () => {
  const response = await fetch('./mannequin.troupe');
  if (!response.ok) throw new Error(`The example could not be loaded: the server answered ${response.status}.`);
  return response.blob();
});
