package dev.platen.site;

import dev.platen.site.pages.ParameterDefinition;
import dev.platen.site.pages.RequiredRoles;
import dev.platen.xml.saxon.TreeWriter;
import dev.platen.xml.saxon.XmlEngine;
import java.util.Map;
import java.util.Set;
import net.sf.saxon.s9api.XdmEmptySequence;
import net.sf.saxon.s9api.XdmValue;
import org.jspecify.annotations.Nullable;

/**
 * The user of a request. SQL reads the account ID as {@code :user} and a state value as {@code :state.NAME}; a
 * stylesheet declares {@code $user} and {@code $state.NAME}. No request parameter can set those names.
 *
 * @param id the account ID, or null if the user is not signed in
 * @param roles in lower case
 * @param hasSession whether the response is private to this user; true if there is an {@code id} or any {@code state}
 * @param state the session state, by name
 */
public record SiteUser(
        @Nullable Long id, @Nullable String name, Set<String> roles, boolean hasSession, Map<String, String> state) {

    public static final SiteUser ANONYMOUS = new SiteUser(null, null, Set.of(), false, Map.of());

    public SiteUser {
        roles = Set.copyOf(roles);
        state = Map.copyOf(state);
    }

    public boolean hasAnyRole(RequiredRoles allowed) {
        return allowed.isSatisfiedBy(id != null, roles);
    }

    /**
     * Whether {@code name} is a per-user variable. A cached result that depends on its value must include it in the
     * key.
     */
    public static boolean isUserVariable(String name) {
        return name.equals("user") || name.startsWith(ParameterDefinition.STATE_PREFIX);
    }

    /**
     * Returns the SQL bind value of the {@linkplain #isUserVariable user variable} {@code name}: a Long, a String or
     * null.
     */
    public @Nullable Object getVariable(String name) {
        if (name.startsWith(ParameterDefinition.STATE_PREFIX)) {
            return state.get(name.substring(ParameterDefinition.STATE_PREFIX.length()));
        }
        return name.equals("user") ? id : null;
    }

    /** Returns the value of {@code $user}: a document, or the empty sequence if the user is not signed in. */
    public XdmValue toDocument(XmlEngine engine) {
        if (id == null || name == null) {
            return XdmEmptySequence.getInstance();
        }
        TreeWriter tree = engine.createTreeWriter()
                .startElement("user")
                .addAttribute("id", id.toString())
                .addAttribute("name", name);
        roles.stream()
                .sorted()
                .forEach(role -> tree.startElement("role").addText(role).endElement());
        return tree.endElement().finish();
    }
}
