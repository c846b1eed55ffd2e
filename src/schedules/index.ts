export type { Schedule } from './schedule.entity.js';
export { type SchedulesConfig, SchedulesModule } from './schedules.module.js';
export { SchedulesService } from './schedules.service.js';
