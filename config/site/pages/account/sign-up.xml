<page title="account.sign-up">
  <form redirect="/surveys" invalidates="">
    <field name="display_name"/>
    <field name="name" required="true"/>
    <field name="password" type="password" required="true"/>
    <sign-up/>
    <insert record="administrator"><set name="account_id" from="user"/></insert>
    <insert record="administrator_action">
      <set name="owner" from="user"/><set name="happened" from="now"/><set name="action" value="signed-up"/>
    </insert>
  </form>
  <content>
    <p class="lead" string="account.lead"/>
    <post class="panel narrow">
      <field name="display_name" label="account.display-name" autocomplete="name"/>
      <field name="name" label="account.name" autocomplete="username"/>
      <field name="password" label="account.new-password" autocomplete="new-password"/>
      <button string="account.sign-up"/>
    </post>
  </content>
</page>
