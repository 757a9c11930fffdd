/** The executable's entry. The order matters: even Node's own modules touch the streams as they load. */

import './wine-streams.js';
import '../../src/cli/pbrain.js';
