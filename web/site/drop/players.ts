/** Plays a model or a sprite as the panel's controls say. */
import { Animator, SpritePlayer, type Asset, type LayerOptions } from 'troupe';
import { element } from '../shell.js';
import { ModelStage } from './model_stage.js';

/** It lasts until its asset is disposed. */
export interface Player {
  onChange(control: EventTarget | null): void;
  draw(seconds: number): void;
}

const clip = element('clip', HTMLSelectElement);
const side = element('count', HTMLInputElement);
const layerClip = element('layer-clip', HTMLSelectElement);
const mask = element('mask', HTMLSelectElement);
const blend = element('blend', HTMLSelectElement);
const weight = element('weight', HTMLInputElement);
const modelCanvas = element('model', HTMLCanvasElement);
const spriteCanvas = element('sprite', HTMLCanvasElement);

let stage: ModelStage | undefined;

/** So that a file which cannot be drawn is not shown with the picture and the clips of the one before. */
export function hidePlayer(): void {
  for (const id of ['model', 'sprite', 'playback', 'layer']) element(id, HTMLElement).hidden = true;
}

function showControls(asset: Asset): void {
  const isSprite = asset.frames.length > 0;
  const clips = () => asset.clips.map(({ name }, i) => new Option(name, String(i)));
  const joints = asset.joints.filter(({ kind }) => kind === 'bone' || kind === 'node');
  clip.replaceChildren(...clips());
  clip.selectedIndex = Math.max(
    asset.clips.findIndex(({ name }) => /^(walk|idle)/i.test(name)),
    0,
  );
  layerClip.replaceChildren(new Option('none', ''), ...clips());
  mask.replaceChildren(new Option('the whole body', ''), ...joints.map(({ name }) => new Option(name, name)));
  mask.value = joints.find(({ name }) => /spine|chest/i.test(name))?.name ?? '';
  [side.value, weight.value] = ['1', '1'];
  element('playback', HTMLElement).hidden = asset.clips.length === 0;
  element('layer', HTMLElement).hidden = isSprite || asset.clips.length === 0;
  element('count-row', HTMLElement).hidden = modelCanvas.hidden = isSprite;
  spriteCanvas.hidden = !isSprite;
}

export function playModel(asset: Asset): Player {
  const view = (stage ??= new ModelStage(modelCanvas));
  const animator = new Animator(asset, { count: Number(side.max) ** 2, ignoreGraph: true });
  view.show(animator);
  showControls(asset);

  function play(layer: number, choice: HTMLSelectElement, fade: number): void {
    const duration = asset.clips[Number(choice.value)]?.duration ?? 0;
    for (let i = 0; i < animator.count; i++) {
      const start = ((i * 0.618) % 1) * duration;
      if (choice.value) animator.play(i, Number(choice.value), { layer, fade, start, mode: 'loop' });
      else animator.stop(i, { layer, fade });
    }
  }

  function setLayer(): void {
    const options = {
      mask: mask.value ? animator.addMask({ subtrees: [mask.value] }) : 0,
      blend: blend.value as LayerOptions['blend'],
    };
    for (let i = 0; i < animator.count; i++) animator.setLayer(i, 1, options);
  }

  play(0, clip, 0);
  setLayer();
  view.arrange(animator, 1);
  return {
    onChange(control) {
      if (control === clip) play(0, clip, 0.25);
      if (control === layerClip) play(1, layerClip, 0.25);
      if (control === mask || control === blend) setLayer();
      if (control === side) view.arrange(animator, side.valueAsNumber);
      for (let i = 0; control === weight && i < animator.count; i++)
        animator.setWeight(i, weight.valueAsNumber, { layer: 1 });
    },
    draw(seconds) {
      animator.advance(seconds);
      view.draw();
    },
  };
}

export function playSprite(asset: Asset): Player {
  const player = new SpritePlayer(asset);
  showControls(asset);
  Object.assign(spriteCanvas.style, { objectFit: 'contain', imageRendering: 'pixelated', padding: '10%' });
  const play = (): void => player.play(Number(clip.value));
  if (clip.value) play();
  let shown = -1;
  return {
    onChange(control) {
      if (control === clip) play();
    },
    draw(seconds) {
      player.advance(seconds);
      const frame = asset.frames[player.frame];
      if (player.frame === shown || !frame) return;
      shown = player.frame;
      Object.assign(spriteCanvas, { width: frame.width, height: frame.height });
      if (frame.width * frame.height > 0)
        spriteCanvas.getContext('2d')?.putImageData(new ImageData(asset.readFrame(shown), frame.width), 0, 0);
    },
  };
}
