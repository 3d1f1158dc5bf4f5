package dev.platen.search;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** Creates the temporary directories of indexes, and deletes those that a killed process left behind. */
final class IndexDirectories {

    private static final Logger log = LoggerFactory.getLogger(IndexDirectories.class);
    private static final String PREFIX = "platen-search-";

    /** A newer directory may belong to a process that has not locked it yet. */
    private static final Duration MIN_ORPHAN_AGE = Duration.ofSeconds(10);

    private IndexDirectories() {}

    /** Creates a directory in {@code parent} that only this user can read. */
    static Path createDirectory(Path parent) throws IOException {
        Path directory = Files.createTempDirectory(parent, PREFIX);
        UserPrincipal owner = Files.getOwner(directory);
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(parent, PREFIX + "*")) {
            siblings.forEach(sibling -> deleteIfOrphaned(sibling, owner));
        }
        return directory;
    }

    private static void deleteIfOrphaned(Path path, UserPrincipal owner) {
        try {
            if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                    && Files.getOwner(path).equals(owner)
                    && Files.getLastModifiedTime(path)
                            .toInstant()
                            .isBefore(Instant.now().minus(MIN_ORPHAN_AGE))) {
                try (Directory directory = FSDirectory.open(path)) {
                    directory.obtainLock(IndexWriter.WRITE_LOCK_NAME).close();
                }
                FileSystemUtils.deleteRecursively(path);
            }
        } catch (IOException lockedOrDeleted) {
            log.debug("The index directory {} is in use: {}", path, lockedOrDeleted.toString());
        }
    }
}
