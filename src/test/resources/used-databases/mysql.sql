-- MySQL dump 10.13  Distrib 8.4.2, for Linux (x86_64)
--
-- Host: 127.0.0.1    Database: used
-- ------------------------------------------------------
-- Server version	8.4.2

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!50503 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;

--
-- Table structure for table `PLATEN_SESSION`
--

DROP TABLE IF EXISTS `PLATEN_SESSION`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `PLATEN_SESSION` (
  `primary_id` char(36) COLLATE utf8mb4_bin NOT NULL,
  `session_id` char(36) COLLATE utf8mb4_bin NOT NULL,
  `creation_time` bigint NOT NULL,
  `last_access_time` bigint NOT NULL,
  `max_inactive_interval` int NOT NULL,
  `expiry_time` bigint NOT NULL,
  `principal_name` varchar(100) COLLATE utf8mb4_bin DEFAULT NULL,
  PRIMARY KEY (`primary_id`),
  UNIQUE KEY `session_id` (`session_id`),
  KEY `expiry_time` (`expiry_time`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `PLATEN_SESSION`
--

LOCK TABLES `PLATEN_SESSION` WRITE;
/*!40000 ALTER TABLE `PLATEN_SESSION` DISABLE KEYS */;
INSERT INTO `PLATEN_SESSION` VALUES ('b7e7c161-91a4-4390-84f2-22aa6d01bf51','b175092d-9f7b-4721-96e6-2a911b73138a',1799067008262,1799067008262,43200,1799110208262,'1');
/*!40000 ALTER TABLE `PLATEN_SESSION` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `PLATEN_SESSION_ATTRIBUTES`
--

DROP TABLE IF EXISTS `PLATEN_SESSION_ATTRIBUTES`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `PLATEN_SESSION_ATTRIBUTES` (
  `session_primary_id` char(36) COLLATE utf8mb4_bin NOT NULL,
  `attribute_name` varchar(200) COLLATE utf8mb4_bin NOT NULL,
  `attribute_bytes` blob NOT NULL,
  PRIMARY KEY (`session_primary_id`,`attribute_name`),
  CONSTRAINT `PLATEN_SESSION_ATTRIBUTES_ibfk_1` FOREIGN KEY (`session_primary_id`) REFERENCES `PLATEN_SESSION` (`primary_id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `PLATEN_SESSION_ATTRIBUTES`
--

LOCK TABLES `PLATEN_SESSION_ATTRIBUTES` WRITE;
/*!40000 ALTER TABLE `PLATEN_SESSION_ATTRIBUTES` DISABLE KEYS */;
INSERT INTO `PLATEN_SESSION_ATTRIBUTES` VALUES ('b7e7c161-91a4-4390-84f2-22aa6d01bf51','org.springframework.session.FindByIndexNameSessionRepository.PRINCIPAL_NAME_INDEX_NAME',0x31),('b7e7c161-91a4-4390-84f2-22aa6d01bf51','password-stamp',0x64666332376433353537306130646632343632616632633435386565663433393333396235613237663866323562333466353336613839646365326466616264);
/*!40000 ALTER TABLE `PLATEN_SESSION_ATTRIBUTES` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `administrator`
--

DROP TABLE IF EXISTS `administrator`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `administrator` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `account_id` bigint NOT NULL,
  `display_name` varchar(80) COLLATE utf8mb4_0900_as_ci NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `uq_administrator__account_id` (`account_id`),
  CONSTRAINT `fk_administrator__account_id` FOREIGN KEY (`account_id`) REFERENCES `platen_accounts` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `administrator`
--

LOCK TABLES `administrator` WRITE;
/*!40000 ALTER TABLE `administrator` DISABLE KEYS */;
INSERT INTO `administrator` VALUES (1,1,-1,'Platen'),(2,1,1,'Zoé Müller 🖋');
/*!40000 ALTER TABLE `administrator` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `administrator_action`
--

DROP TABLE IF EXISTS `administrator_action`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `administrator_action` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `owner` bigint NOT NULL,
  `happened` datetime(6) NOT NULL,
  `action` varchar(20) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `subject` varchar(200) COLLATE utf8mb4_0900_as_ci DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `fk_administrator_action__owner` (`owner`),
  CONSTRAINT `fk_administrator_action__owner` FOREIGN KEY (`owner`) REFERENCES `platen_accounts` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `administrator_action`
--

LOCK TABLES `administrator_action` WRITE;
/*!40000 ALTER TABLE `administrator_action` DISABLE KEYS */;
INSERT INTO `administrator_action` VALUES (1,1,-1,'2026-09-01 09:00:00.000000','created','A short test on printing'),(2,1,-1,'2026-09-02 09:00:00.000000','created','Avis sur l\'atelier de typographie'),(3,1,1,'2027-01-04 12:50:08.013515','signed-up',NULL),(4,1,1,'2027-01-04 12:50:08.348677','created','Été à l’atelier 🖨'),(5,1,1,'2027-01-04 12:50:08.451581','invited','Été à l’atelier 🖨');
/*!40000 ALTER TABLE `administrator_action` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `assessment`
--

DROP TABLE IF EXISTS `assessment`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `assessment` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `owner` bigint NOT NULL,
  `title` varchar(200) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `kind` varchar(10) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `accepting` tinyint(1) NOT NULL DEFAULT '1',
  `created` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `fk_assessment__owner` (`owner`),
  CONSTRAINT `fk_assessment__owner` FOREIGN KEY (`owner`) REFERENCES `platen_accounts` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `assessment`
--

LOCK TABLES `assessment` WRITE;
/*!40000 ALTER TABLE `assessment` DISABLE KEYS */;
INSERT INTO `assessment` VALUES (1,1,-1,'A short test on printing','test',1,'2026-09-01 09:00:00.000000'),(2,1,-1,'Avis sur l\'atelier de typographie','survey',1,'2026-09-02 09:00:00.000000'),(3,1,1,'Été à l’atelier 🖨','test',1,'2027-01-04 12:50:08.348677');
/*!40000 ALTER TABLE `assessment` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `choice`
--

DROP TABLE IF EXISTS `choice`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `choice` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `element_id` bigint NOT NULL,
  `position` bigint NOT NULL,
  `label` varchar(500) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `correct` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`id`),
  KEY `fk_choice__element_id` (`element_id`),
  CONSTRAINT `fk_choice__element_id` FOREIGN KEY (`element_id`) REFERENCES `element` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `choice`
--

LOCK TABLES `choice` WRITE;
/*!40000 ALTER TABLE `choice` DISABLE KEYS */;
INSERT INTO `choice` VALUES (1,1,2,1,'The chase',0),(2,1,2,2,'The platen',1),(3,1,2,3,'The galley',0),(4,1,3,1,'Futura',1),(5,1,3,2,'Baskerville',0),(6,1,3,3,'Univers',1),(7,1,6,1,'trop lent',0),(8,1,6,2,'le bon',0),(9,1,6,3,'trop rapide',0),(10,1,8,1,'Ici 👍',1),(11,1,8,2,'Là',0);
/*!40000 ALTER TABLE `choice` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `element`
--

DROP TABLE IF EXISTS `element`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `element` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `assessment_id` bigint NOT NULL,
  `position` bigint NOT NULL,
  `type` varchar(10) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `prompt` mediumtext COLLATE utf8mb4_0900_as_ci NOT NULL,
  `mandatory` tinyint(1) NOT NULL DEFAULT '0',
  `points` bigint NOT NULL DEFAULT '0',
  `steps` bigint NOT NULL DEFAULT '5',
  PRIMARY KEY (`id`),
  UNIQUE KEY `uq_element__assessment_id__position` (`assessment_id`,`position`),
  CONSTRAINT `fk_element__assessment_id` FOREIGN KEY (`assessment_id`) REFERENCES `assessment` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `element`
--

LOCK TABLES `element` WRITE;
/*!40000 ALTER TABLE `element` DISABLE KEYS */;
INSERT INTO `element` VALUES (1,1,1,1,'text','Two questions earn points. The third is for your own words.',0,0,5),(2,1,1,2,'one','Which part of a hand press pushes the paper against the type?',1,1,5),(3,1,1,3,'several','Which of these typefaces have no serifs?',1,2,5),(4,1,1,4,'free','What does kerning change?',0,0,5),(5,1,2,1,'scale','De 1 à 5, l\'atelier vous a-t-il été utile ?',1,0,5),(6,1,2,2,'one','Le rythme était…',0,0,5),(7,1,2,3,'free','Que faudrait-il changer ?',0,0,5),(8,1,3,1,'one','Où ça ? 活字',0,1,5),(9,1,3,2,'scale','Combien ?',0,0,5),(10,1,3,3,'free','Un mot ?',0,0,5);
/*!40000 ALTER TABLE `element` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `global_ids`
--

DROP TABLE IF EXISTS `global_ids`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `global_ids` (
  `class_name` varchar(100) COLLATE utf8mb4_general_ci NOT NULL,
  `next_id` bigint NOT NULL,
  `block_size` int NOT NULL,
  PRIMARY KEY (`class_name`),
  CONSTRAINT `global_ids_chk_1` CHECK ((`next_id` > 0)),
  CONSTRAINT `global_ids_chk_2` CHECK ((`block_size` > 0))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `global_ids`
--

LOCK TABLES `global_ids` WRITE;
/*!40000 ALTER TABLE `global_ids` DISABLE KEYS */;
INSERT INTO `global_ids` VALUES ('administrator',102,100),('administrator_action',103,100),('assessment',103,100),('choice',110,100),('element',108,100),('platen_accounts',101,100),('respondent',108,100),('response',122,100);
/*!40000 ALTER TABLE `global_ids` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_accounts`
--

DROP TABLE IF EXISTS `platen_accounts`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_accounts` (
  `id` bigint NOT NULL,
  `name` varchar(254) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_as_ci NOT NULL,
  `password_hash` varchar(200) DEFAULT NULL,
  `roles` varchar(1000) NOT NULL DEFAULT '',
  PRIMARY KEY (`id`),
  UNIQUE KEY `name` (`name`),
  CONSTRAINT `account_name_has_no_stray_spaces` CHECK (((`name` = trim(`name`)) and (not((`name` like _utf8mb4'%  %')))))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_accounts`
--

LOCK TABLES `platen_accounts` WRITE;
/*!40000 ALTER TABLE `platen_accounts` DISABLE KEYS */;
INSERT INTO `platen_accounts` VALUES (-1,'sample',NULL,''),(1,'Zoé','$2a$10$n0QvnLnTa7j5nrj3XFOk5.xHOyrF8Ix5/QLI3eEKQPzD2fpM16G52','');
/*!40000 ALTER TABLE `platen_accounts` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_attempts`
--

DROP TABLE IF EXISTS `platen_attempts`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_attempts` (
  `subject` char(64) COLLATE utf8mb4_bin NOT NULL,
  `attempts` int NOT NULL,
  `expiry_time` bigint NOT NULL,
  PRIMARY KEY (`subject`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_attempts`
--

LOCK TABLES `platen_attempts` WRITE;
/*!40000 ALTER TABLE `platen_attempts` DISABLE KEYS */;
INSERT INTO `platen_attempts` VALUES ('57bb3cb7704b1746cfe84980c2504abb6a32222f8b9b3c04a1bc165164f9a494',1,1799067908776),('a3b526bd0349c0884423ffa414c1e5992fd3a47bb520d8c7b6568243aeeefba8',2,1799067908099);
/*!40000 ALTER TABLE `platen_attempts` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_fleet`
--

DROP TABLE IF EXISTS `platen_fleet`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_fleet` (
  `id` int NOT NULL,
  `cookie_key` binary(32) NOT NULL,
  `refresh_number` bigint NOT NULL DEFAULT '0',
  `digest` char(64) COLLATE ascii_bin DEFAULT NULL,
  `forced` tinyint(1) NOT NULL DEFAULT '0',
  `node` varchar(16) COLLATE ascii_bin NOT NULL DEFAULT '',
  `asked_at` datetime(6) NOT NULL DEFAULT '2000-01-01 00:00:00.000000',
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_fleet`
--

LOCK TABLES `platen_fleet` WRITE;
/*!40000 ALTER TABLE `platen_fleet` DISABLE KEYS */;
INSERT INTO `platen_fleet` VALUES (1,0x805FF1DAC6D878A7FA3987564CC103C1DBDC12D13113795623C5EADC432D0EDC,0,NULL,0,'','2000-01-01 00:00:00.000000');
/*!40000 ALTER TABLE `platen_fleet` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_history`
--

DROP TABLE IF EXISTS `platen_history`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_history` (
  `installed_rank` int NOT NULL,
  `version` varchar(50) DEFAULT NULL,
  `description` varchar(200) NOT NULL,
  `type` varchar(20) NOT NULL,
  `script` varchar(1000) NOT NULL,
  `checksum` int DEFAULT NULL,
  `installed_by` varchar(100) NOT NULL,
  `installed_on` timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
  `execution_time` int NOT NULL,
  `success` tinyint(1) NOT NULL,
  PRIMARY KEY (`installed_rank`),
  KEY `platen_history_s_idx` (`success`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_history`
--

LOCK TABLES `platen_history` WRITE;
/*!40000 ALTER TABLE `platen_history` DISABLE KEYS */;
INSERT INTO `platen_history` VALUES (1,'1','create global ids','SQL','mysql/V1__create_global_ids.sql',-2060187558,'root','2027-01-04 12:49:59',77,1),(2,'2','create accounts','SQL','mysql/V2__create_accounts.sql',1657445918,'root','2027-01-04 12:50:00',73,1),(3,'3','create attempts','SQL','mysql/V3__create_attempts.sql',-448474787,'root','2027-01-04 12:50:00',55,1),(4,'4','create sessions','SQL','mysql/V4__create_sessions.sql',-262398417,'root','2027-01-04 12:50:00',70,1),(5,'5','create session attributes','SQL','mysql/V5__create_session_attributes.sql',-1248264826,'root','2027-01-04 12:50:00',54,1),(6,'6','create receipts','SQL','mysql/V6__create_receipts.sql',1902453162,'root','2027-01-04 12:50:00',55,1),(7,'7','create fleet','SQL','mysql/V7__create_fleet.sql',198805026,'root','2027-01-04 12:50:00',48,1),(8,'8','create source changes','SQL','mysql/V8__create_source_changes.sql',549812565,'root','2027-01-04 12:50:01',24,1),(9,'9','create nodes','SQL','mysql/V9__create_nodes.sql',-1078006031,'root','2027-01-04 12:50:01',52,1);
/*!40000 ALTER TABLE `platen_history` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_nodes`
--

DROP TABLE IF EXISTS `platen_nodes`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_nodes` (
  `id` varchar(16) COLLATE utf8mb4_bin NOT NULL,
  `name` varchar(300) COLLATE utf8mb4_bin NOT NULL,
  `generation` bigint NOT NULL,
  `digest` char(64) COLLATE utf8mb4_bin NOT NULL,
  `refresh_number` bigint NOT NULL,
  `state` varchar(16) COLLATE utf8mb4_bin NOT NULL,
  `last_error` varchar(2000) COLLATE utf8mb4_bin DEFAULT NULL,
  `published_mark` bigint NOT NULL,
  `seen_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_nodes`
--

LOCK TABLES `platen_nodes` WRITE;
/*!40000 ALTER TABLE `platen_nodes` DISABLE KEYS */;
/*!40000 ALTER TABLE `platen_nodes` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_receipts`
--

DROP TABLE IF EXISTS `platen_receipts`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_receipts` (
  `id` char(32) COLLATE ascii_bin NOT NULL,
  `posted` bigint NOT NULL,
  `location` varchar(4000) COLLATE ascii_bin NOT NULL,
  PRIMARY KEY (`id`),
  KEY `platen_receipts_posted` (`posted`)
) ENGINE=InnoDB DEFAULT CHARSET=ascii COLLATE=ascii_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_receipts`
--

LOCK TABLES `platen_receipts` WRITE;
/*!40000 ALTER TABLE `platen_receipts` DISABLE KEYS */;
INSERT INTO `platen_receipts` VALUES ('37f5431b4ec3f63d06c31727414b8d37',1799067008,'/answer/4bf9e04a246b1e512f9cbeb95ac9b19e'),('7958a0cd93b4f70ce890c5afa036cf39',1799067008,'/surveys/3/respondents'),('9bdeaca5a46808af6adf2c116cefbbe6',1799067008,'/surveys/3/respondents'),('cfea3142094f9a19d9e9b6a174c67fdc',1799067008,'/surveys');
/*!40000 ALTER TABLE `platen_receipts` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_site_history`
--

DROP TABLE IF EXISTS `platen_site_history`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_site_history` (
  `installed_rank` int NOT NULL,
  `version` varchar(50) DEFAULT NULL,
  `description` varchar(200) NOT NULL,
  `type` varchar(20) NOT NULL,
  `script` varchar(1000) NOT NULL,
  `checksum` int DEFAULT NULL,
  `installed_by` varchar(100) NOT NULL,
  `installed_on` timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
  `execution_time` int NOT NULL,
  `success` tinyint(1) NOT NULL,
  PRIMARY KEY (`installed_rank`),
  KEY `platen_site_history_s_idx` (`success`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_site_history`
--

LOCK TABLES `platen_site_history` WRITE;
/*!40000 ALTER TABLE `platen_site_history` DISABLE KEYS */;
INSERT INTO `platen_site_history` VALUES (1,'0','<< Flyway Baseline >>','BASELINE','<< Flyway Baseline >>',NULL,'root','2027-01-04 12:50:05',0,1),(2,'1','create typefaces','SQL','V1__create_typefaces.sql',60718920,'root','2027-01-04 12:50:06',15,1),(3,'2','sample typefaces','SQL','V2__sample_typefaces.sql',1481181334,'root','2027-01-04 12:50:06',14,1),(4,'3','create administrator','SQL','V3__create_administrator.sql',1222976689,'root','2027-01-04 12:50:06',20,1),(5,'4','create administrator action','SQL','V4__create_administrator_action.sql',-1697530385,'root','2027-01-04 12:50:06',16,1),(6,'5','create assessment','SQL','V5__create_assessment.sql',1131517153,'root','2027-01-04 12:50:06',21,1),(7,'6','create element','SQL','V6__create_element.sql',2146779091,'root','2027-01-04 12:50:06',17,1),(8,'7','create choice','SQL','V7__create_choice.sql',-2088342128,'root','2027-01-04 12:50:06',13,1),(9,'8','create respondent','SQL','V8__create_respondent.sql',-1144710376,'root','2027-01-04 12:50:06',16,1),(10,'9','create response','SQL','V9__create_response.sql',925551385,'root','2027-01-04 12:50:06',34,1),(11,'10','sample assessments','SQL','V10__sample_assessments.sql',-2111117951,'root','2027-01-04 12:50:06',24,1);
/*!40000 ALTER TABLE `platen_site_history` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `platen_source_changes`
--

DROP TABLE IF EXISTS `platen_source_changes`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `platen_source_changes` (
  `subject` char(64) COLLATE utf8mb4_bin NOT NULL,
  `action` varchar(32) COLLATE utf8mb4_bin NOT NULL,
  `source_name` text COLLATE utf8mb4_bin NOT NULL,
  `changes` bigint NOT NULL,
  `node` varchar(16) COLLATE utf8mb4_bin NOT NULL,
  `changed_at` datetime(6) NOT NULL,
  PRIMARY KEY (`subject`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `platen_source_changes`
--

LOCK TABLES `platen_source_changes` WRITE;
/*!40000 ALTER TABLE `platen_source_changes` DISABLE KEYS */;
INSERT INTO `platen_source_changes` VALUES ('1aecd8539580404bb81915e9be77f29f9881e42a3aa15ceba1dcfbaee7b8fc19','INVALIDATE','assessments',3,'11jgcilatx5a5','2027-01-04 12:50:08.872432'),('4f1f3ef989dda5be93b5868f93a349c560cfa8df599ad0bba8cd1d8d200d124b','INVALIDATE','comments',1,'11jgcilatx5a5','2027-01-04 12:50:08.874386'),('59be207b86302b8ffa7d866b5e21c2b26fd027c4767da61220116358d9f0050d','INVALIDATE','assessment',2,'11jgcilatx5a5','2027-01-04 12:50:08.874902'),('5f1f9727e87bf33cfa84a8041ff2e6e548d43a9e9524e0aa0137c61d5d258963','INVALIDATE','ratings',1,'11jgcilatx5a5','2027-01-04 12:50:08.869101'),('cb41afc644b60e5a4872c801cacb960057f92816fa58c04aa1c629a5c878f58c','INVALIDATE','respondents',2,'11jgcilatx5a5','2027-01-04 12:50:08.875482'),('df0b51a31e0983b890d01741cc814ef94c2e0a7f85dbaea7143ffd484da61c28','INVALIDATE','tallies',1,'11jgcilatx5a5','2027-01-04 12:50:08.871587'),('efa10778e7b490b7b2f94c58c046c4dc6c30a9d5da31c2e17e882be3cbb26934','INVALIDATE','actions',2,'11jgcilatx5a5','2027-01-04 12:50:08.640788'),('f439c4bc78b2124463bcc0c3b548cc42209ca2e53269d41227123be8ebbd1de1','INVALIDATE','scores',1,'11jgcilatx5a5','2027-01-04 12:50:08.865793');
/*!40000 ALTER TABLE `platen_source_changes` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `respondent`
--

DROP TABLE IF EXISTS `respondent`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `respondent` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `assessment_id` bigint NOT NULL,
  `name` varchar(200) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `token` varchar(32) COLLATE utf8mb4_0900_as_ci NOT NULL,
  `answered` datetime(6) DEFAULT NULL,
  `score` bigint DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `uq_respondent__token` (`token`),
  KEY `fk_respondent__assessment_id` (`assessment_id`),
  CONSTRAINT `fk_respondent__assessment_id` FOREIGN KEY (`assessment_id`) REFERENCES `assessment` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `respondent`
--

LOCK TABLES `respondent` WRITE;
/*!40000 ALTER TABLE `respondent` DISABLE KEYS */;
INSERT INTO `respondent` VALUES (1,1,1,'Sample 1','sample-1','2026-09-03 10:05:00.000000',3),(2,1,1,'Sample 2','sample-2','2026-09-03 10:09:00.000000',1),(3,1,1,'Sample 3','sample-3','2026-09-03 10:12:00.000000',3),(4,1,1,'Sample 4','sample-4','2026-09-03 10:20:00.000000',2),(5,1,2,'Exemple 1','sample-5','2026-09-04 17:00:00.000000',NULL),(6,1,2,'Exemple 2','sample-6','2026-09-04 17:30:00.000000',NULL),(7,1,2,'Exemple 3','sample-7','2026-09-05 08:15:00.000000',NULL),(8,1,3,'Renée','81f64bed307355881af6151a9a4425c0',NULL,NULL),(9,1,3,'Łukasz 🙂','4bf9e04a246b1e512f9cbeb95ac9b19e','2027-01-04 12:50:08.740341',1);
/*!40000 ALTER TABLE `respondent` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `response`
--

DROP TABLE IF EXISTS `response`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `response` (
  `id` bigint NOT NULL,
  `version` bigint NOT NULL DEFAULT '1',
  `respondent_id` bigint NOT NULL,
  `element_id` bigint NOT NULL,
  `choice_id` bigint DEFAULT NULL,
  `rating` bigint DEFAULT NULL,
  `comment` mediumtext COLLATE utf8mb4_0900_as_ci,
  PRIMARY KEY (`id`),
  KEY `ix_response__element_id__rating` (`element_id`,`rating`),
  KEY `fk_response__respondent_id` (`respondent_id`),
  KEY `fk_response__choice_id` (`choice_id`),
  CONSTRAINT `fk_response__choice_id` FOREIGN KEY (`choice_id`) REFERENCES `choice` (`id`) ON DELETE CASCADE,
  CONSTRAINT `fk_response__element_id` FOREIGN KEY (`element_id`) REFERENCES `element` (`id`) ON DELETE CASCADE,
  CONSTRAINT `fk_response__respondent_id` FOREIGN KEY (`respondent_id`) REFERENCES `respondent` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_as_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `response`
--

LOCK TABLES `response` WRITE;
/*!40000 ALTER TABLE `response` DISABLE KEYS */;
INSERT INTO `response` VALUES (1,1,1,2,2,NULL,NULL),(2,1,1,3,4,NULL,NULL),(3,1,1,3,6,NULL,NULL),(4,1,2,2,2,NULL,NULL),(5,1,2,3,4,NULL,NULL),(6,1,2,3,5,NULL,NULL),(7,1,3,2,2,NULL,NULL),(8,1,3,3,4,NULL,NULL),(9,1,3,3,6,NULL,NULL),(10,1,4,2,1,NULL,NULL),(11,1,4,3,4,NULL,NULL),(12,1,4,3,6,NULL,NULL),(13,1,5,6,8,NULL,NULL),(14,1,6,6,8,NULL,NULL),(15,1,7,6,9,NULL,NULL),(16,1,5,5,NULL,5,NULL),(17,1,6,5,NULL,4,NULL),(18,1,7,5,NULL,4,NULL),(19,1,1,4,NULL,NULL,'The space between one particular pair of letters.'),(20,1,4,4,NULL,NULL,'How close two letters sit, as in AV.'),(21,1,7,7,NULL,NULL,'Plus de temps à la presse.'),(22,1,9,8,10,NULL,NULL),(23,1,9,9,NULL,4,NULL),(24,1,9,10,NULL,NULL,'Très bien 🎉 naïve');
/*!40000 ALTER TABLE `response` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Table structure for table `typefaces`
--

DROP TABLE IF EXISTS `typefaces`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!50503 SET character_set_client = utf8mb4 */;
CREATE TABLE `typefaces` (
  `name` varchar(60) NOT NULL,
  `kind` varchar(10) NOT NULL,
  `released` int NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_ai_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

--
-- Dumping data for table `typefaces`
--

LOCK TABLES `typefaces` WRITE;
/*!40000 ALTER TABLE `typefaces` DISABLE KEYS */;
INSERT INTO `typefaces` VALUES ('Akzidenz-Grotesk','sans',1898),('Baskerville','serif',1757),('Clarendon','slab',1845),('Frutiger','sans',1976),('Futura','sans',1927),('Gill Sans','sans',1928),('Helvetica','sans',1957),('Johnston','sans',1916),('Minion','serif',1990),('Optima','sans',1958),('Rockwell','slab',1934),('Sabon','serif',1967),('Times New Roman','serif',1932),('Univers','sans',1957);
/*!40000 ALTER TABLE `typefaces` ENABLE KEYS */;
UNLOCK TABLES;

--
-- Dumping routines for database 'used'
--
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;

-- Dump completed on 2027-01-04 12:50:09
