import { writeFile } from 'node:fs/promises';
import { inRepository } from './charts';
import { replaceFolder } from './files';
import { taggedImages } from './image-names';
import { olmFiles } from './olm/files';
import { PERMISSIONS_PAGE, permissionsPage, readPermissions } from './permissions/page';

await replaceFolder(inRepository('olm'), await olmFiles(taggedImages()));
await writeFile(inRepository(PERMISSIONS_PAGE), permissionsPage(await readPermissions()));
