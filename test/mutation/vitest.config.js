import config from '../../vitest.config.js';
import { area } from './areas.js';

// The engine's tests need no build.
export default { test: { ...config.test, include: area.tests, globalSetup: [] } };
