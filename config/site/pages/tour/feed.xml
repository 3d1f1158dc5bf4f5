<page title="feed.title" max-age="1m">
  <content>
    <p class="lead" string="feed.lead"/>
    <p><a class="button" href="/feed.xml" string="feed.open"/></p>
    <pre class="command">curl localhost:8080/feed.xml</pre>
    <edit files="public/feed.xml public/feed.xsl"/>
  </content>
</page>
