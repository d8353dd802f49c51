import { runService } from '../support/service.ts';

runService(() => ({ sku: 'SKU-1', cents: 199 }));
