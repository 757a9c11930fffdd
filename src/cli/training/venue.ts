import { availableParallelism } from 'node:os';
import { QUEUED_JOBS } from '../../arena/queue/client.js';
import { LocalVenue } from '../../training/games/local-venue.js';
import { QueueVenue } from '../../training/games/queue-venue.js';
import type { Venue } from '../../training/games/venue.js';
import { noteIfUnserved, untilStopped } from '../arena/session.js';
import type { VenueFlags } from './flags.js';

async function open({ queue, threads }: VenueFlags): Promise<Venue> {
  if (!queue) return new LocalVenue(threads ?? availableParallelism());
  const venue = await QueueVenue.connect(queue, threads ?? QUEUED_JOBS);
  noteIfUnserved(await venue.workerCount());
  return venue;
}

/** Runs `work` with the venue that the flags name, until it ends or the command is told to stop. */
export async function atVenue<Result>(
  flags: VenueFlags,
  work: (venue: Venue, signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const venue = await open(flags);
  return untilStopped((signal) => work(venue, signal)).finally(() => venue.close());
}
