export { Crowd, type CrowdOptions } from './crowd.js';
