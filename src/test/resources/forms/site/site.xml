<site languages="en fr de" stylesheet="xsl/site.xsl">
  <accounts sign-up="true" sign-in="/account"/>
  <state name="color"/>
  <route path="/review/{token}" page="pages/review.xml"/>
  <source name="notes" ttl="1h"><sql>SELECT title, body FROM note WHERE title LIKE 'listed%'</sql></source>
  <source name="invitation"><sql>SELECT id FROM invitation WHERE token = :token</sql></source>
</site>
