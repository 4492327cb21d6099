import type { Device } from '../../../models/runtime/device.ts';

export interface SelectedDevice extends Device {
  /** A sentence that compares the device with the second fastest. Undefined if no other device works. */
  trialSummary?: string;
}

/** `devices` must not be empty. */
export function selectFastestDevice(devices: Device[]): SelectedDevice {
  const [fastest, second] = devices.toSorted((a, b) => b.speed - a.speed);
  if (!second) return fastest;
  const ratio = (fastest.speed / second.speed).toFixed(1);
  const comparison = ratio === '1.0' ? 'slightly faster than' : `${ratio} times as fast as`;
  return { ...fastest, trialSummary: `In a short trial that was ${comparison} ${second.name}.` };
}
