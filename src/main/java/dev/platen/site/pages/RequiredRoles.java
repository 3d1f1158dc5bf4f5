package dev.platen.site.pages;

import dev.platen.site.definition.DefinitionElement;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/**
 * The roles that a page or a menu requires.
 *
 * @param anyOf a user needs at least one of these; if empty, access is unrestricted
 */
public record RequiredRoles(Set<String> anyOf) {

    public static final RequiredRoles EVERYONE = new RequiredRoles(Set.of());

    /** Every user implicitly has either this role or {@link #SIGNED_OUT}. */
    public static final String SIGNED_IN = "signed-in";

    public static final String SIGNED_OUT = "signed-out";

    private static final Pattern NAME = Pattern.compile("\\p{L}[\\p{L}\\p{N}_.-]*");

    /** Reads the attribute {@code roles}. A blank value is rejected, since it could mean all users or none. */
    public static RequiredRoles read(DefinitionElement element) {
        String text = element.getNode().attribute("roles");
        if (text == null) {
            return EVERYONE;
        }
        Set<String> roles = parseRoles(text);
        if (roles.isEmpty() || !roles.stream().allMatch(RequiredRoles::isName)) {
            element.report("roles=\"%s\" must be names such as \"admin editor\", or \"%s\" for any account"
                    .formatted(text, SIGNED_IN));
        }
        return new RequiredRoles(roles);
    }

    /** Splits {@code text} at whitespace and commas into lower-case role names. */
    public static Set<String> parseRoles(String text) {
        return Stream.of(StringUtils.tokenizeToStringArray(text.toLowerCase(Locale.ROOT), " \t\r\n,"))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Whether {@code role} can be granted to an account. */
    public static boolean isGrantable(String role) {
        return isName(role) && !role.equals(SIGNED_IN) && !role.equals(SIGNED_OUT);
    }

    private static boolean isName(String role) {
        return NAME.matcher(role).matches();
    }

    public boolean isSatisfiedBy(boolean signedIn, Set<String> grantedRoles) {
        return anyOf.isEmpty()
                || anyOf.contains(signedIn ? SIGNED_IN : SIGNED_OUT)
                || !Collections.disjoint(anyOf, grantedRoles);
    }
}
