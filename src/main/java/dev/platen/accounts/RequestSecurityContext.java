package dev.platen.accounts;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.platen.accounts.credentials.Account;
import dev.platen.accounts.credentials.AccountException;
import dev.platen.accounts.credentials.AccountException.Reason;
import dev.platen.accounts.credentials.AccountProperties;
import dev.platen.accounts.credentials.AccountService;
import dev.platen.accounts.credentials.PasswordHasher;
import dev.platen.accounts.http.BearerAuthorization;
import dev.platen.accounts.http.ClientIdentity;
import dev.platen.accounts.http.CsrfProtection;
import dev.platen.accounts.http.ReturnPath;
import dev.platen.accounts.http.SecurityCookie;
import dev.platen.accounts.session.SessionSnapshot;
import dev.platen.site.SiteUser;
import dev.platen.site.i18n.LocalizedPath;
import dev.platen.site.pages.PageDefinition;
import dev.platen.site.pages.RequiredRoles;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.Assert;
import org.springframework.web.server.ResponseStatusException;

/**
 * The user of one request, and the account operations available to form steps. Confined to the request thread.
 *
 * <p>Every change joins the current transaction on the shared {@code DataSource}, and its cookie is set on commit.
 * Operations that take a password have two phases. Call the method <em>before</em> the transaction begins, so that
 * hashing holds no connection and a failed attempt stays counted. {@linkplain PendingAccountChange#apply Apply} its
 * result inside the transaction. Either phase may throw {@link AccountException}. Pass passwords untrimmed.
 */
public final class RequestSecurityContext {

    /** The form field that carries the {@linkplain #getCsrfToken CSRF token}. */
    public static final String CSRF_FIELD = CsrfProtection.FIELD_NAME;

    private final HttpServletRequest request;
    private final HttpServletResponse response;
    private final AccountPolicy policy;
    private final Supplier<SecurityServices> services;
    private @Nullable RequestSession session;
    private @Nullable String csrfToken;

    /** The request has no token of the current session, so only the account's password can authorize it. */
    private boolean requiresCurrentAccountPassword;

    private boolean crossOriginAllowed;

    RequestSecurityContext(
            HttpServletRequest request,
            HttpServletResponse response,
            AccountPolicy policy,
            Supplier<SecurityServices> services) {
        this.request = request;
        this.response = response;
        this.policy = policy;
        this.services = services;
    }

    /** Returns the user as of the last change; anonymous if the session cannot be read. */
    public SiteUser getUser() {
        return getSession().getSnapshot().user();
    }

    /** Whether the response is specific to this user, and therefore must not be cached. */
    public boolean isPersonal() {
        return csrfToken != null || (session != null && session.isPersonal());
    }

    /**
     * Returns whether the user may read and post to {@code page}. If false, the response redirects to the sign-in page.
     *
     * @throws ResponseStatusException 401 if no redirect is possible, 403 if the user lacks the role, 503 if the
     *     session cannot be read
     */
    public boolean authorizePage(PageDefinition page, LocalizedPath requestPath) {
        if (hasBearerToken()) {
            requireValidToken();
        }
        if (page.roles().equals(RequiredRoles.EVERYONE) || getUser().hasAnyRole(page.roles())) {
            return true;
        }
        getSession().requireLoaded();
        String accept = request.getHeader(HttpHeaders.ACCEPT);
        boolean acceptsHtml = accept != null && accept.contains(MediaType.TEXT_HTML_VALUE);
        try {
            response.setHeader(
                    HttpHeaders.LOCATION,
                    policy.denyAccess(getUser(), requestPath, request.getQueryString(), acceptsHtml));
        } catch (ResponseStatusException denial) {
            if (denial.getStatusCode() == HttpStatus.UNAUTHORIZED) {
                response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer, Cookie");
            }
            throw denial;
        }
        response.setStatus(HttpStatus.SEE_OTHER.value());
        response.setHeader(HttpHeaders.CACHE_CONTROL, "no-store");
        return false;
    }

    /**
     * Returns the page requested before sign-in, as a safe, encoded path for {@link LocalizedPath#createLink}, or null.
     */
    public @Nullable String getReturnPath() {
        try {
            String path = request.getParameter(ReturnPath.PARAMETER);
            return path != null && ReturnPath.isSafe(path) ? path : null;
        } catch (IllegalStateException badlyEncodedQuery) {
            return null;
        }
    }

    /** Returns the value for {@link #CSRF_FIELD}. Sets a cookie, so call it only for a page that declares a form. */
    public String getCsrfToken() {
        if (csrfToken == null) {
            csrfToken = CsrfProtection.issueToken(request, response);
        }
        return csrfToken;
    }

    /**
     * Verifies the origin of a POST. Must succeed before the request has any effect.
     *
     * @param token the value of {@link #CSRF_FIELD}; a JSON request needs it only if a page sends it for a
     *     signed-in user
     * @param takesPassword whether a password is verified before any other step. If so, a token issued before
     *     sign-in is accepted together with the account's password, as in a duplicate submission.
     * @throws ResponseStatusException 403 if the request may be cross-site, 503 if the session cannot be read
     */
    public void verifyPost(@Nullable String token, boolean takesPassword) {
        if (hasBearerToken()) {
            // A browser never adds this header by itself, so it cannot be forged.
            requireValidToken();
            return;
        }
        // JSON needs a preflight, after which the browser neither sends nor stores cookies.
        if (crossOriginAllowed
                && request.getHeader(HttpHeaders.COOKIE) == null
                && CsrfProtection.hasJsonBody(request)) {
            return;
        }
        CsrfProtection.TokenBinding binding = CsrfProtection.verifyRequest(request, token);
        getSession().requireLoaded();
        requiresCurrentAccountPassword =
                binding == CsrfProtection.TokenBinding.BROWSER && getUser().id() != null;
        if (requiresCurrentAccountPassword && !takesPassword) {
            throw CsrfProtection.createExpiredTokenException();
        }
    }

    /** Records that a {@code <cors>} rule allows the request's origin. */
    public void allowCrossOrigin() {
        crossOriginAllowed = true;
    }

    private boolean hasBearerToken() {
        return policy.enabled() && BearerAuthorization.readToken(request) != null;
    }

    private void requireValidToken() {
        getSession().requireLoaded();
        if (getUser().id() == null) {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer error=\"invalid_token\"");
            throw new ResponseStatusException(HttpStatus.UNAUTHORIZED, "The bearer token is unknown or revoked.");
        }
    }

    /** Returns a secret that identifies the browser, signed in or not. Null if it has never received a form. */
    public @Nullable String getBrowserId() {
        return SecurityCookie.CSRF.readValue(request);
    }

    /** Returns the secret ID of the session that this request's uncommitted changes create, or null. */
    public @Nullable String getNewSessionId() {
        return getSession().getNewSessionId();
    }

    /**
     * Resends the cookie of a {@linkplain #getNewSessionId new session}, unless that session has ended.
     *
     * @throws ResponseStatusException 503 if the session cannot be read
     */
    public void resumeSession(String id) {
        getSession().resumeSession(id);
    }

    /** Creates an account with the roles that {@code <accounts>} declares, and signs in to it. */
    @CheckReturnValue
    public PendingAccountChange signUp(String name, String password) {
        if (!policy.signUpAllowed()) {
            throw new AccountException(Reason.SIGN_UP_CLOSED);
        }
        Account newAccount =
                getAccountService().prepareAccount(name, password, policy.roles(), ClientIdentity.from(request));
        return prepareSignIn(newAccount.id(), () -> {
            getAccountService().saveAccount(newAccount);
            return newAccount;
        });
    }

    @CheckReturnValue
    public PendingAccountChange signIn(String name, String password) {
        Account account = getAccountService()
                .authenticate(name, password, ClientIdentity.from(request))
                .orElseThrow(() -> new AccountException(Reason.SIGN_IN_FAILED));
        return prepareSignIn(account.id(), () -> account);
    }

    /** Changes the password, ends the account's other sessions, and rotates the ID of this session. */
    @CheckReturnValue
    public PendingAccountChange changePassword(String currentPassword, String password) {
        String name = getUser().name();
        if (name == null) {
            throw new AccountException(Reason.NOT_SIGNED_IN);
        }
        PasswordHasher.validateNewPassword(password);
        Account account = getAccountService()
                .authenticate(name, currentPassword, ClientIdentity.from(request))
                .orElseThrow(() -> new AccountException(Reason.PASSWORD_WRONG));
        String hash = getAccountService().hashPassword(password);
        return prepareSignIn(account.id(), () -> getAccountService().replacePassword(account, hash));
    }

    /** Ends the session and deletes its state. */
    public void signOut() {
        getSession().updateSession(before -> {
            services.get().sessions().endSession(before);
            return SessionSnapshot.NONE;
        });
    }

    /**
     * Stores {@code value} in the session, creating a session if necessary. Null removes the value.
     *
     * @param name one of {@link AccountPolicy#stateNames}
     */
    public void setState(String name, @Nullable String value) {
        Assert.isTrue(policy.stateNames().contains(name), () -> "site.xml has no <state name=\"" + name + "\"/>");
        if (value != null && value.length() > AccountProperties.MAX_STATE_LENGTH) {
            throw new AccountException(Reason.STATE_TOO_LONG);
        }
        getSession().updateSession(before -> services.get().sessions().setState(before, name, value));
    }

    private PendingAccountChange prepareSignIn(long id, Supplier<Account> account) {
        if (requiresCurrentAccountPassword && !Objects.equals(getUser().id(), id)) {
            throw CsrfProtection.createExpiredTokenException();
        }
        return () -> {
            String cookie = SecurityCookie.SESSION.readValue(request);
            getSession().updateSession(before -> services.get().sessions().signIn(before, cookie, account.get()));
            return id;
        };
    }

    private AccountService getAccountService() {
        Assert.state(policy.enabled(), "site.xml has no <accounts>");
        return services.get().accounts();
    }

    private RequestSession getSession() {
        if (session == null) {
            session = new RequestSession(request, response, policy, services);
        }
        return session;
    }
}
