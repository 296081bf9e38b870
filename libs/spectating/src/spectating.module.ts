import { Module } from '@nestjs/common';
import { Broadcaster } from './broadcaster.js';
import { StartingPoints } from './starting-points.js';
import { Streamer } from './streamer.js';
import { WatchRoute } from './watch.route.js';

@Module({ controllers: [WatchRoute], providers: [StartingPoints, Streamer, Broadcaster] })
export class SpectatingModule {}
