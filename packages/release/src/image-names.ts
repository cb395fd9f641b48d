import { VERSION } from './charts';

/** Each has a folder under `images/`. */
export const PROGRAM_IMAGES = ['control-plane', 'node-agent', 'backend', 'frontend', 'tsr-gather'] as const;
export type ImageName = (typeof PROGRAM_IMAGES)[number] | 'bundle' | 'catalog';

/** Gives an image's full reference. */
export type Images = (name: ImageName) => string;

export const LOCAL_REGISTRY = 'localhost/site-recovery';

export function taggedImages(registry = LOCAL_REGISTRY, tag = VERSION): Images {
  return (name) => `${registry}/${name}:${tag}`;
}

/** The operator chart's values for these images. */
export function imageValues(images: Images): object {
  return {
    images: {
      controlPlane: images('control-plane'),
      nodeAgent: images('node-agent'),
      backend: images('backend'),
      frontend: images('frontend'),
    },
  };
}
