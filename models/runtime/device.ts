export const DEVICE_KINDS = ['native', 'webgpu', 'wasm'] as const;
export type DeviceKind = (typeof DEVICE_KINDS)[number];

export interface Device {
  kind: DeviceKind;
  /** The display name. It contains "GPU" only for a graphics card. */
  name: string;
  /** Batches of `probeBackend` per second. */
  speed: number;
}
