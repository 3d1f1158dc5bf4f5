package dev.platen.accounts;

import dev.platen.refresh.RefreshListener;
import dev.platen.refresh.RefreshOrder;
import dev.platen.site.Generation;
import dev.platen.site.GenerationCandidate;
import dev.platen.site.SiteUser;
import dev.platen.site.definition.DefinitionElement;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.RequiredRoles;
import dev.platen.site.routing.RouteTarget;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Reads a site's {@link AccountPolicy}, before the listener that validates forms against it. */
@Component
class AccountPolicyReader implements RefreshListener {

    private static final Pattern STATE_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,99}");

    @Override
    public RefreshOrder getOrder() {
        return RefreshOrder.ACCOUNTS;
    }

    @Override
    public void validate(GenerationCandidate candidate) {
        DefinitionElement site = candidate.getSiteDefinition();
        if (site == null) {
            return;
        }
        Set<String> stateNames = readStateNames(site);
        DefinitionElement accounts = site.getChild("accounts");
        if (accounts == null) {
            candidate.getTemplates().forEach((page, template) -> {
                if (!page.roles().equals(RequiredRoles.EVERYONE)) {
                    template.report("this page has roles, but no one can sign in; add <accounts> to site.xml");
                }
            });
            candidate.attachPart(new AccountPolicy(false, false, Set.of(), null, stateNames));
        } else {
            candidate.attachPart(new AccountPolicy(
                    true,
                    accounts.getBoolean("sign-up", false),
                    readRoles(accounts),
                    readSignInPath(accounts, candidate.getGeneration()),
                    stateNames));
        }
    }

    private static Set<String> readStateNames(DefinitionElement site) {
        Map<String, DefinitionElement> declared = site.getChildrenByKey("state", "name");
        declared.forEach((name, state) -> {
            if (!STATE_NAME.matcher(name).matches()) {
                state.report("\"" + name + "\" cannot name state; use up to 100 of A to Z, digits and _, starting with"
                        + " a letter");
            }
        });
        return Set.copyOf(declared.keySet());
    }

    private static Set<String> readRoles(DefinitionElement accounts) {
        Set<String> roles = RequiredRoles.parseRoles(String.join(" ", accounts.getTokens("roles")));
        roles.stream()
                .filter(role -> !RequiredRoles.isGrantable(role))
                .forEach(role -> accounts.report("\"" + role + "\" cannot be an account's role"));
        return roles;
    }

    private static @Nullable String readSignInPath(DefinitionElement accounts, Generation generation) {
        String path = accounts.getAttribute("sign-in");
        if (path == null) {
            return null;
        }
        if (!(findTarget(path, generation) instanceof RouteTarget.ToPage target)) {
            accounts.report("sign-in=\"" + path + "\" must be the path of a page, such as /sign-in");
        } else if (!SiteUser.ANONYMOUS.hasAnyRole(target.page().roles())) {
            accounts.report("the sign-in page " + target.page().file() + " has roles, so no one could reach it");
        }
        return path;
    }

    private static RouteTarget findTarget(String path, Generation generation) {
        try {
            LocalizedPath localizedPath = LocalizedPath.unprefixed(
                    "", path, generation.settings().languages().getDefault());
            return LocalizedPath.isLocal(path)
                    ? generation.router().findTarget(localizedPath)
                    : new RouteTarget.NotFound();
        } catch (ResponseStatusException malformed) {
            return new RouteTarget.NotFound();
        }
    }
}
