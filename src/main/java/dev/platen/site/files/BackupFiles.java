package dev.platen.site.files;

import java.util.regex.Pattern;

/** Recognizes the copies that editors, merge tools and package managers leave beside a file. Platen reads none. */
final class BackupFiles {

    private static final Pattern BACKUP_NAME = Pattern.compile(
            String.join(
                    "|",
                    ".*~",
                    "#.*#",
                    // Optionally numbered or dated: a.save.1, a.bak2, a.bak-2030-01-31.
                    ".*\\.(bak|backup|bkp|old|orig|rej|save|swn|swo|swp|tmp)[-_.\\d]*",
                    ".*\\.(dpkg-old|dpkg-dist|rpmsave|rpmnew|crswap)",
                    ".*___jb_(old|tmp|bak)___",
                    // A copy of the settings holds passwords under any name: application.yml.1, application (1).yml.
                    // git mergetool leaves application_BACKUP_4711.yml.
                    "application([-. ].*|_(backup|base|local|remote)_\\d+)?\\.(ya?ml|properties)([-_. ](?!html?$|xml$).*)?"),
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** File systems allow no longer name, so a longer segment is not matched against the pattern. */
    private static final int MAX_NAME_LENGTH = 255;

    private BackupFiles() {}

    /** Whether any segment of the slash-separated {@code path} is the name of a backup. */
    static boolean isBackup(String path) {
        for (String segment : path.split("/", -1)) {
            if (segment.length() <= MAX_NAME_LENGTH
                    && BACKUP_NAME.matcher(segment).matches()) {
                return true;
            }
        }
        return false;
    }
}
