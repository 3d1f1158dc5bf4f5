<?xml-model href="../../../src/main/resources/schema/page.xsd"?>
<!-- The content is HTML, with the few additions that xsl/content.xsl describes. -->
<page title="home.title">
  <content class="home">
    <p class="lead" string="home.lead"/>
    <ol class="cards">
      <li>
        <h2 string="home.menu"/>
        <p string="home.menu.text"/>
        <code>navigation.xml</code>
      </li>
      <li>
        <h2 string="home.string"/>
        <p string="home.string.text"/>
        <code>strings/<language/>.xml</code>
      </li>
      <li>
        <h2 string="home.stylesheet"/>
        <p string="home.stylesheet.text"/>
        <code>xsl/layout.xsl</code>
      </li>
    </ol>
    <h2 string="home.refresh"/>
    <pre class="command"><setting name="refresh"/></pre>
    <p string="home.refresh.text"/>
    <edit files="pages/index.xml"/>
  </content>
</page>
