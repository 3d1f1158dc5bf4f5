<page title="account.sign-in">
  <form redirect="/surveys" invalidates="">
    <field name="name" required="true"/>
    <field name="password" type="password" required="true"/>
    <sign-in/>
  </form>
  <content>
    <p class="lead" string="account.lead"/>
    <post class="panel narrow">
      <field name="name" label="account.name" autocomplete="username"/>
      <field name="password" label="account.password" autocomplete="current-password"/>
      <button string="account.sign-in"/>
    </post>
    <p><a href="/account/sign-up" string="account.no-account"/></p>
    <p class="hint" string="account.sample"/>
    <pre class="command">java -jar target/platen.jar account config/site sample</pre>
    <p class="hint" string="account.sample.unpacked"/>
    <pre class="command">java -jar platen.jar account platen-sample sample</pre>
    <edit files="pages/account/ pages/surveys/ records/ xsl/surveys/"/>
  </content>
</page>
