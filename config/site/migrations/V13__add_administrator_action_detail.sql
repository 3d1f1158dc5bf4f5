ALTER TABLE `administrator_action` ADD COLUMN `detail` VARCHAR(200);
