package dev.platen.web.dev;

import dev.platen.site.SiteDirectory;
import dev.platen.site.files.ApplicationSnapshot;
import dev.platen.site.files.SiteRootResolver;
import dev.platen.xml.SiteFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/**
 * Checksums of the application files and the content files. Each changes when a file is saved, added, moved or deleted.
 */
record DirectoryChecksum(long application, long content) {

    static DirectoryChecksum of(SiteDirectory siteDirectory) {
        try {
            ChecksumVisitor checksums =
                    new ChecksumVisitor(siteDirectory, siteDirectory.root().resolve());
            Files.walkFileTree(checksums.root, checksums);
            return new DirectoryChecksum(checksums.application, checksums.content);
        } catch (IOException e) {
            return new DirectoryChecksum(0, 0);
        }
    }

    private static final class ChecksumVisitor extends SimpleFileVisitor<Path> {

        private final SiteDirectory siteDirectory;
        private final Path root;
        private long application;
        private long content;

        ChecksumVisitor(SiteDirectory siteDirectory, Path root) {
            this.siteDirectory = siteDirectory;
            this.root = root;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
            boolean relevant = directory.equals(root)
                    || (isWatched(directory)
                            && !directory.endsWith("node_modules")
                            && !directory.equals(siteDirectory.dataDir()));
            return relevant ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isWatched(file)) {
                // Squared, so that the sum changes even if two files swap their attributes.
                long hash = Objects.hash(file, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
                if (isContent(file)) {
                    content += hash * hash;
                } else {
                    application += hash * hash;
                }
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) {
            return FileVisitResult.CONTINUE;
        }

        private boolean isWatched(Path file) {
            return SiteRootResolver.isVisible(file.getFileName().toString())
                    && (isContent(file) || ApplicationSnapshot.isApplicationEntry(getTopLevelName(file)));
        }

        private boolean isContent(Path file) {
            return siteDirectory.isStatic() || SiteFiles.isContent(getTopLevelName(file) + "/");
        }

        private String getTopLevelName(Path file) {
            return file.getName(root.getNameCount()).toString();
        }
    }
}
