package dev.platen.site.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.web.util.UriUtils;

/** Reads a directory that is packaged in the jar. */
public final class ClasspathDirectory {

    private ClasspathDirectory() {}

    /**
     * Returns the contents of each file, sorted by its path relative to {@code directory}.
     *
     * @param markerFile a file directly in {@code directory}, which distinguishes it from a library's directory of that
     *     name
     */
    public static Map<String, byte[]> readFiles(String directory, String markerFile) throws IOException {
        String url =
                new ClassPathResource(directory + "/" + markerFile).getURL().toString();
        String base = url.substring(0, url.length() - markerFile.length());
        Map<String, byte[]> files = new TreeMap<>();
        for (Resource file : new PathMatchingResourcePatternResolver().getResources(base + "**")) {
            if (file.isReadable()) {
                String fileUrl = file.getURL().toString();
                String path = fileUrl.substring(fileUrl.lastIndexOf("/" + directory + "/") + directory.length() + 2);
                files.put(UriUtils.decode(path, UTF_8), file.getContentAsByteArray());
            }
        }
        return files;
    }
}
