<page title="account.title" roles="signed-in">
  <form name="sign-out" redirect="/account/sign-in" invalidates="">
    <sign-out/>
  </form>
  <form name="password" redirect="/surveys/log" invalidates="actions">
    <field name="current" type="password" required="true"/>
    <field name="password" type="password" required="true"/>
    <change-password/>
    <insert record="administrator_action">
      <set name="owner" from="user"/><set name="happened" from="now"/><set name="action" value="password"/>
    </insert>
  </form>
  <content>
    <post form="sign-out"><p class="lead"><signed-in-as/></p><button class="quiet" string="account.sign-out"/></post>
    <h2 string="account.change-password"/>
    <post form="password" class="panel narrow">
      <field name="current" label="account.current-password" autocomplete="current-password"/>
      <field name="password" label="account.new-password" autocomplete="new-password"/>
      <button string="account.change-password"/>
    </post>
  </content>
</page>
