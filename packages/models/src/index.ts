export { type MasteryRow, masteryTable } from './mastery.js';
export { getModel, loadModel, modelNames, modelSource, registerModel } from './registry.js';
export {
  checkSettings,
  describeSettings,
  type SettingDescription,
  settingsFromText,
} from './settings.js';
export { DEFAULT_MODEL } from './table.js';
