import { DEVICE_KINDS, type DeviceKind } from '../../../models/runtime/device.ts';
import { selectFastestDevice, type SelectedDevice } from '../../domain/training/device-trial.ts';
import { isAbortError, UserError } from '../../errors.ts';
import type { Workers } from '../../workers/workers.ts';

/**
 * Times every device that initialises, or only `requestedKind` if it is set, and returns the fastest. Each is probed in
 * its own process, because a driver may crash it, and one after another, so that they do not compete for cores.
 */
export async function findDevice(
  workers: Pick<Workers, 'runInNewProcess'>,
  requestedKind?: DeviceKind,
): Promise<SelectedDevice> {
  const devices = [];
  for (const kind of requestedKind ? [requestedKind] : DEVICE_KINDS) {
    try {
      const task = { kind, isRequested: kind === requestedKind };
      devices.push(await workers.runInNewProcess('startDevice', task, { useWebGpu: kind === 'webgpu' }));
    } catch (error) {
      if (isAbortError(error)) throw error;
    }
  }
  if (devices.length > 0) return selectFastestDevice(devices);
  throw new UserError(
    requestedKind
      ? `Training cannot use the device "${requestedKind}" on this computer. Choose another, or leave the choice to Second Reader.`
      : 'Training cannot start on this computer. Marking and scoring still work.',
  );
}
